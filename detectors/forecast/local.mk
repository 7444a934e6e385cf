libfaultlab_a_SOURCES += \
	detectors/forecast/blend.c detectors/forecast/blend.h \
	detectors/forecast/candidates.c detectors/forecast/candidates.h \
	detectors/forecast/choice.c detectors/forecast/choice.h \
	detectors/forecast/correction.c detectors/forecast/correction.h \
	detectors/forecast/forecast.c detectors/forecast/forecast.h \
	detectors/forecast/leak.c detectors/forecast/leak.h \
	detectors/forecast/past.c detectors/forecast/past.h \
	detectors/forecast/review.c detectors/forecast/review.h \
	detectors/forecast/shift.c detectors/forecast/shift.h

tests_run_tests_SOURCES += tests/detectors/forecast.c
