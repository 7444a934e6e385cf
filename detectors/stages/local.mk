libfaultlab_a_SOURCES += \
	detectors/stages/differences.c \
	detectors/stages/log.c \
	detectors/stages/means.c \
	detectors/stages/minmax.c \
	detectors/stages/reduce.c \
	detectors/stages/select.c \
	detectors/stages/sentinel.c \
	detectors/stages/stages.h

tests_run_tests_SOURCES += tests/detectors/classic_stages.c
