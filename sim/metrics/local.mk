libfaultlab_a_SOURCES += \
	sim/metrics/files.c sim/metrics/files.h \
	sim/metrics/hosts.c sim/metrics/hosts.h \
	sim/metrics/log.c sim/metrics/log.h \
	sim/metrics/names.c sim/metrics/names.h \
	sim/metrics/samples.c sim/metrics/samples.h \
	sim/metrics/target.c sim/metrics/target.h \
	sim/metrics/world.c sim/metrics/world.h \
	sim/metrics/prometheus.c sim/metrics/readers.h sim/metrics/tables.c

tests_run_tests_SOURCES += tests/cli/inspect_hosts.c tests/sim/metrics.c
