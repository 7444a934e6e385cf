# Each folder lists its own sources and tests in its local.mk.

AM_CPPFLAGS = -I$(top_srcdir) -D_DEFAULT_SOURCE -DG_LOG_DOMAIN='"faultlab"' \
	$(GLIB_CFLAGS:-I%=-isystem %) $(INPUT_CFLAGS:-I%=-isystem %) $(LIBCONFIG_CFLAGS)
# NaN means "missing", so -ffinite-math-only must never join these.
BASE_CFLAGS = -std=c11 -Wall -Wextra -Wno-missing-field-initializers \
	-fopenmp-simd -fno-trapping-math -fno-math-errno
AM_CFLAGS = $(BASE_CFLAGS) $(STRICT_CFLAGS)

noinst_LIBRARIES = libfaultlab.a
libfaultlab_a_SOURCES =
LDADD = libfaultlab.a $(GLIB_LIBS) $(INPUT_LIBS) $(LIBCONFIG_LIBS)

check_PROGRAMS = tests/run-tests
tests_run_tests_SOURCES = tests/harness.c tests/harness.h
tests_run_tests_CPPFLAGS = $(AM_CPPFLAGS) $(CUNIT_CFLAGS) \
	-DFL_SOURCE_DIR='"$(abs_top_srcdir)"' -DFL_BUILD_DIR='"$(abs_top_builddir)"'
tests_run_tests_CFLAGS = $(BASE_CFLAGS)
tests_run_tests_LDADD = $(LDADD) $(CUNIT_LIBS)

EXTRA_DIST = docs quickstart tools

include core/local.mk
include traffic/local.mk
include sim/local.mk
include learn/local.mk
include detectors/local.mk
include eval/local.mk
include plots/local.mk
include study/local.mk
include cli/local.mk
include sim/ssd/local.mk
include sim/memory/local.mk
include sim/metrics/local.mk
include detectors/forecast/local.mk
include detectors/regression/local.mk
include sim/recorded/local.mk
include sim/recorded/tables/local.mk
include sim/recorded/json/local.mk
include study/score/local.mk
include learn/nn/local.mk
include detectors/stages/local.mk
include scenarios/local.mk
include bench/local.mk

check-local: $(check_PROGRAMS) $(bin_PROGRAMS)
	@tests/run-tests
