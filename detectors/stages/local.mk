libfaultlab_a_SOURCES += \
	detectors/stages/differences.c \
	detectors/stages/log.c \
	detectors/stages/minmax.c \
	detectors/stages/reduce.c \
	detectors/stages/select.c \
	detectors/stages/sentinel.c \
	detectors/stages/stages.h
