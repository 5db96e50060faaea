# The page's checks. Building and serving the page needs none of this.
#
#   make lint-web     formatting, eslint and types of all JavaScript
#   make format-web   rewrites JavaScript and style sheets in the project's format
#   make test-web     the tests that play on the page in Chromium

TESTS += test-web
TEST_PACKAGES += chromium-headless-shell
LINTS += lint-web

.PHONY: node lint-web format-web browser test-web

# Debian's packages would clash with a Node that was installed another way.
node:
	@command -v node >/dev/null && command -v npm >/dev/null || $(DEPS) nodejs npm

node_modules/.package-lock.json: package-lock.json | node
	npm ci --no-audit --no-fund --ignore-scripts

lint-web: node_modules/.package-lock.json
	npm run --silent lint

format-web: node_modules/.package-lock.json
	npm run --silent format

browser: pytest
	@$(DEPS) chromium-headless-shell

test-web: all browser
	$(call in_browser,$(PYTEST) tests/web)
