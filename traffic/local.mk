libfaultlab_a_SOURCES += traffic/trace.c traffic/trace.h
tests_run_tests_SOURCES += tests/traffic/trace.c
libfaultlab_a_SOURCES += \
	traffic/pattern.c traffic/pattern.h \
	traffic/workload.c traffic/workload.h
tests_run_tests_SOURCES += tests/traffic/pattern.c tests/traffic/workload.c
libfaultlab_a_SOURCES += traffic/drive_load.c traffic/drive_load.h
