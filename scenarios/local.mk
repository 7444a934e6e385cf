scenariodir = $(pkgdatadir)/scenarios
dist_scenario_DATA = \
	scenarios/noc-paper.cfg \
	scenarios/noc-quickstart.cfg
AM_CPPFLAGS += -DFL_SCENARIO_DIR='"$(scenariodir)"'

# The program finds scenarios by name beside itself until it is installed.
all-local:
	@test -d scenarios || ln -sf "$(srcdir)/scenarios" scenarios

distclean-local:
	test ! -L scenarios || rm scenarios
