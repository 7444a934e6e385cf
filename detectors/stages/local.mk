libfaultlab_a_SOURCES += \
	detectors/stages/minmax.c \
	detectors/stages/sentinel.c
