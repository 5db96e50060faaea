#   make serve         the web table; ARGS='--lan' is passed on
#   make bench-server  a thousand rooms under load; ARGS is passed on

.PHONY: serve bench-server

serve: all
	@exec build/kibitz serve $(ARGS)
