#   make install     the program, the C library and the man page, under PREFIX and DESTDIR

PREFIX = /usr/local

TEST_PACKAGES += g++ groff-base

.PHONY: install

# Not every shell expands the tilde in PREFIX=~/.local.
install: all
	@$(BUILD) installable
	DESTDIR="$(DESTDIR)" cmake --install build --prefix "$(patsubst ~/%,$(HOME)/%,$(PREFIX))"
