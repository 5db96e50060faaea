"""Runs the commands of the course in order, and checks what its page says of them."""

import re
import shlex

from conftest import ROOT

PAGE = (ROOT / "docs/researchers/learn.md").read_text("utf-8")
STEP = re.compile(r"^### \d+\. ([^\n]+)\n\n```console\n\$ kibitz ([^\n]+)\n(.*?)```", re.M | re.S)

# The scores that the prose puts in words.
SCORES = {
    "Too few iterations": [(0, 0.25), (0.25, 0.47), (0.47, 0.5), (0.49, 0.5)],
    "Cut-off playouts": [(0.72, 0.88)],
    "ISMCTS": [(0.58, 0.74)],
    "What cheating is worth": [(0.84, 0.96)],
    "Beat `random`": [(0.95, 0.99)],
    "Search with a net": [(0.65, 1)],
}


def test_every_step_does_what_the_course_says(kibitz, tmp_path):
    steps = STEP.findall(PAGE)
    assert len(steps) == PAGE.count("$ kibitz")
    assert set(SCORES) <= {title for title, _, _ in steps}
    for title, command, shown in steps:
        run = kibitz.refused if shown.startswith("kibitz:") else kibitz
        printed = run(*shlex.split(command))
        for excerpt in shown.split("...\n"):
            assert excerpt in printed, title
        if title in SCORES:
            scores = re.findall(r"(\d\.\d+) ±", printed)
            for score, (least, most) in zip(scores, SCORES[title], strict=True):
                assert least <= float(score) <= most, title
    for name in re.findall(r"`([\w.]+\.(?:html|svg))`", PAGE):
        assert (tmp_path / name).exists()
    assert (tmp_path / "games.csv").read_text().startswith(re.search(r"```csv\n([^`]+)", PAGE)[1])
