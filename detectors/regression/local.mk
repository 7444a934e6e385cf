libfaultlab_a_SOURCES += \
	detectors/regression/features.c detectors/regression/features.h \
	detectors/regression/pairs.c detectors/regression/pairs.h \
	detectors/regression/regression.c detectors/regression/regression.h

tests_run_tests_SOURCES += tests/detectors/regression.c
