"""What the tests of rooms share. Players on sockets set a room up, and pages take over."""

from playwright.sync_api import expect

from browsing import button
from serving import deal, win_at_tictactoe

# The next message of this kind reaches the server, and then the line breaks before its reply.
LOSE_REPLY = """(action) => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    send.call(this, text);
    if (JSON.parse(text).do !== action) return;
    WebSocket.prototype.send = send;
    this.onmessage = null;
    this.close();
  };
}"""
# Holds back the requests of this kind, until `release` is called, and then sends the last first.
HOLD = """(action) => {
  const { send } = WebSocket.prototype;
  window.held = [];
  window.release = () => {
    WebSocket.prototype.send = send;
    held.reverse().forEach((go) => go());
  };
  WebSocket.prototype.send = function (text) {
    if (JSON.parse(text).do !== action) return send.call(this, text);
    held.push(() => send.call(this, text));
  };
}"""
# Nothing gets out any more, and nothing says so, until `mend` is called.
GO_SILENT = """() => {
  const { send } = WebSocket.prototype;
  let dead;
  WebSocket.prototype.send = function () {
    dead = this;
    this.onmessage = null;
  };
  window.mend = () => {
    WebSocket.prototype.send = send;
    dead.close();
  };
}"""


def page_of(server, visit, player, path=None, **options):
    """A browser that is this player's, by default in their room."""
    path = f"room/{player.room['id']}" if path is None else path
    page = visit(f"{server.url}#/{path}", {"secret./": player.secret}, **options)
    expect(page.locator("h1, h2").first).to_be_attached()
    return page


def after_a_game(server):
    """P1 has just beaten P2."""
    players = server.friends("tictactoe", 2)
    deal(*players)
    win_at_tictactoe(*players)
    return players


def agree(page, label):
    button(page.get_by_role("dialog").last, label).click()


def double_tap(page, control):
    control.click(trial=True)
    box = control.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=60)
