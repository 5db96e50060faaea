"""Sound, vibration, and the great moments of Dou Dizhu on the screen."""

from playwright.sync_api import expect
from test_board import board  # noqa: F401

from browsing import PHONE, button

# Counts the voices that are started, and notes the vibrations.
LISTEN = """() => {
  Object.assign(window, { voices: 0, shakes: [] });
  const { stop } = AudioScheduledSourceNode.prototype;
  AudioScheduledSourceNode.prototype.stop = function (when) {
    voices++;
    stop.call(this, when);
  };
  navigator.vibrate = (pattern) => shakes.push(pattern);
}"""
PEAKS = """async () => {
  const { SOUNDS, synthesise } = await import("./synth.js");
  const peaks = {};
  for (const [name, voices] of Object.entries(SOUNDS)) {
    const context = new OfflineAudioContext(1, 2 * 22050, 22050);
    synthesise(context, voices, 0);
    const samples = (await context.startRendering()).getChannelData(0);
    peaks[name] = samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  }
  return peaks;
}"""
OTHERS = "game: doudizhu; hand2: ?17; hand3: ?17; hand1: "
EFFECT = """() => {
  const effect = document.querySelector(".effect");
  return effect && [effect.textContent, effect.getAnimations({ subtree: true }).length];
}"""


def test_every_sound_can_be_heard_and_none_clips(server, visit):
    peaks = visit(server.url).evaluate(PEAKS)
    assert {name: peak for name, peak in peaks.items() if not 0.03 < peak < 1} == {}


def test_great_moments_are_shown_and_stand_still_with_reduced_motion(board):  # noqa: F811
    for cards, move, title in (
        ("3KKKK", "KKKK", "Bomb"),
        ("3BR", "BR", "Rocket"),
        ("333444569", "33344456", "Plane with solos"),
        ("33445566778899TTJJQQ", "33445566778899TTJJQQ", "Spring"),
    ):
        page = board(OTHERS + cards)
        page.evaluate("(move) => board.onMove(move)", move)
        assert page.wait_for_function(EFFECT).json_value() == [title, 0]
    expect(page.locator(".effect")).to_have_count(0)


def test_a_game_sounds_and_vibrates_until_it_is_switched_off_for_good(server, visit):
    page = visit(server.url, **PHONE)
    page.evaluate(LISTEN)
    button(page.locator("[data-game=tictactoe]"), "Play now").click()
    page.locator(".cell[aria-disabled=false]").first.click()
    page.wait_for_function("() => voices > 0 && shakes.length > 0")

    button(page, "Menu").click()
    button(page, "Sound").click()
    page.reload()
    page.evaluate(LISTEN)
    page.locator(".cell[aria-disabled=false]").first.click()
    expect(page.locator(".mark")).to_have_count(4)
    button(page, "Menu").click()
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("[voices, shakes]") == [0, []]
