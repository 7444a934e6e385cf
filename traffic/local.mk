libfaultlab_a_SOURCES += traffic/trace.c traffic/trace.h
tests_run_tests_SOURCES += tests/traffic/trace.c
