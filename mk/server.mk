#   make serve         the web table; ARGS='--lan' is passed on
#   make bench-server  5,000 rooms and a million past games; ARGS is passed on

.PHONY: serve bench-server

serve: all
	@exec build/kibitz serve $(ARGS)

bench-server: all venv
	$(PIP_INSTALL) websockets
	$(VENV)/bin/python bench/load.py $(ARGS)
