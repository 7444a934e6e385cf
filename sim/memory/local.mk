libfaultlab_a_SOURCES += \
	sim/memory/fleet.c sim/memory/fleet.h \
	sim/memory/life.c sim/memory/life.h \
	sim/memory/meminfo.c sim/memory/meminfo.h \
	sim/memory/meter.c sim/memory/meter.h \
	sim/memory/usage.c sim/memory/usage.h \
	sim/memory/world.c sim/memory/world.h \
	traffic/host_load.c traffic/host_load.h

tests_run_tests_SOURCES += tests/sim/memory.c tests/sim/memory_meter.c
