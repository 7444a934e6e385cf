libfaultlab_a_SOURCES += \
	sim/kernel.c sim/kernel.h \
	sim/registry.c sim/world.h \
	sim/noc/campaign.c sim/noc/campaign.h \
	sim/noc/config.c sim/noc/config.h sim/noc/options.c \
	sim/noc/counters.c sim/noc/counters.h \
	sim/noc/heads.c sim/noc/lanes.h sim/noc/state.h sim/noc/switch.c \
	sim/noc/mesh.c sim/noc/mesh.h \
	sim/noc/meter.c sim/noc/meter.h \
	sim/noc/run.c sim/noc/run.h \
	sim/noc/world.c sim/noc/world.h

tests_run_tests_SOURCES += \
	tests/sim/booksim.c \
	tests/sim/campaign.c \
	tests/sim/config.c \
	tests/sim/counters.c \
	tests/sim/fixture.c tests/sim/fixture.h \
	tests/sim/kernel.c \
	tests/sim/mesh.c \
	tests/sim/statistics.c
EXTRA_DIST += tests/data

# The switch again for wider vectors; the processor chooses among them at run time.
if X86_64
noinst_LIBRARIES += libswitch32.a libswitch64.a
libswitch32_a_SOURCES = sim/noc/switch.c
libswitch32_a_CFLAGS = $(AM_CFLAGS) -mavx2 -DFL_LANES=32
libswitch64_a_SOURCES = sim/noc/switch.c
libswitch64_a_CFLAGS = $(AM_CFLAGS) -mavx512bw -DFL_LANES=64
LDADD += libswitch32.a libswitch64.a
endif
