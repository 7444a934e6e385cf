scenariodir = $(pkgdatadir)/scenarios
dist_scenario_DATA = \
	scenarios/drives-template.cfg \
	scenarios/memory-leaks.cfg \
	scenarios/memory-paper.cfg \
	scenarios/memory-template.cfg \
	scenarios/noc-paper.cfg \
	scenarios/noc-quickstart.cfg \
	scenarios/ssd-double-round.cfg \
	scenarios/ssd-full-ma2.cfg \
	scenarios/ssd-full-mc1.cfg \
	scenarios/ssd-paper.cfg \
	scenarios/ssd-quickstart.cfg
AM_CPPFLAGS += -DFL_SCENARIO_DIR='"$(scenariodir)"'

# The program finds scenarios by name beside itself until it is installed.
all-local:
	@test -d scenarios || ln -sf "$(srcdir)/scenarios" scenarios

distclean-local:
	test ! -L scenarios || rm scenarios
