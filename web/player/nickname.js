// The player's nickname, which is the default in each room and on each device.

import { request } from "../backend.js";
import { attempt } from "../controls.js";
import { h } from "../dom.js";
import { me } from "../sign-in.js";
import { load, save } from "../storage.js";

export const NAME_LENGTH = 24;

export function nicknameInput() {
  const input = h("input", { maxlength: NAME_LENGTH, autocomplete: "nickname", dir: "auto" });
  const tell = () => request("hello", { secret: me.secret, nickname: input.value });
  input.value = load("nickname", "");
  input.addEventListener("input", () => save("nickname", input.value));
  input.addEventListener("change", () => me.secret && attempt(tell));
  return input;
}
