#   make test-browsers   whole games in WebKit and Firefox, on the server and on the static site

BROWSERS = webkit2gtk-driver xvfb firefox-esr fonts-dejavu-core

TESTS += test-browsers
TEST_PACKAGES += $(BROWSERS)

.PHONY: test-browsers

test-browsers: all site pytest
	@$(DEPS) $(BROWSERS)
	$(call in_browser,$(VENV)/bin/pytest --numprocesses 2 --dist loadgroup tests/browsers)
