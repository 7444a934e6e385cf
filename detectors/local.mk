libfaultlab_a_SOURCES += \
	detectors/ann.c \
	detectors/chain.c detectors/chain.h \
	detectors/channels.c detectors/channels.h \
	detectors/detector.c detectors/detector.h \
	detectors/model.c detectors/model.h \
	detectors/partition.c detectors/partition.h \
	detectors/pipeline.c detectors/pipeline.h \
	detectors/random.c \
	detectors/registry.c detectors/registry.h \
	detectors/reservoir.c detectors/reservoir.h \
	detectors/schema_store.c detectors/schema_store.h \
	detectors/stage.h \
	detectors/training.c detectors/training.h \
	detectors/view.c detectors/view.h \
	detectors/watchdog.c

tests_run_tests_SOURCES += \
	tests/detectors/conformance.c \
	tests/detectors/model.c \
	tests/detectors/pipeline.c \
	tests/detectors/reservoir.c \
	tests/detectors/source.c tests/detectors/source.h
