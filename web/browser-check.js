// Tells a browser that is too old for the page so. It is no module and has no newer syntax, so that
// such a browser can run it; the translations may be beyond it too.

if (!(
  CSS.supports("selector(&)") &&
  CSS.supports("selector(:has(a))") &&
  "registerProperty" in CSS
))
  addEventListener("DOMContentLoaded", function () {
    const notice = document.createElement("p");
    notice.className = "warning";
    notice.setAttribute("role", "alert");
    notice.textContent =
      "Please update your browser. Обновите браузер. 请升级浏览器。 " +
      "Chrome 112+, Firefox 128+, Safari (iOS) 16.5+";
    document.body.append(notice);
  });
