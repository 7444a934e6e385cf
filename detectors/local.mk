libfaultlab_a_SOURCES += \
	detectors/ann.c \
	detectors/chain.c detectors/chain.h \
	detectors/channels.c detectors/channels.h \
	detectors/detector.c detectors/detector.h \
	detectors/double_round.c \
	detectors/gaps.h \
	detectors/labels.c \
	detectors/model.c detectors/model.h \
	detectors/naive.c detectors/naive.h \
	detectors/needs.c detectors/needs.h \
	detectors/partition.c detectors/partition.h \
	detectors/persistence.c detectors/persistence.h \
	detectors/pipeline.c detectors/pipeline.h \
	detectors/random.c \
	detectors/registry.c detectors/registry.h \
	detectors/reservoir.c detectors/reservoir.h \
	detectors/round_one.c detectors/round_one.h \
	detectors/sample.c detectors/sample.h \
	detectors/sampler.c detectors/sampler.h \
	detectors/schema_store.c detectors/schema_store.h \
	detectors/scorer.c detectors/scorer.h \
	detectors/stage.h \
	detectors/threshold.c \
	detectors/units.c detectors/units.h \
	detectors/view.c detectors/view.h \
	detectors/watchdog.c \
	detectors/workspace.h

tests_run_tests_SOURCES += \
	tests/detectors/conformance.c \
	tests/detectors/conformance_hosts.c \
	tests/detectors/double_round.c \
	tests/detectors/fleet.c tests/detectors/fleet.h \
	tests/detectors/host_source.c tests/detectors/host_source.h \
	tests/detectors/kept.c \
	tests/detectors/model.c \
	tests/detectors/naive.c \
	tests/detectors/needs.c \
	tests/detectors/pipeline.c \
	tests/detectors/reservoir.c \
	tests/detectors/sampler.c \
	tests/detectors/source.c tests/detectors/source.h \
	tests/detectors/threshold.c
