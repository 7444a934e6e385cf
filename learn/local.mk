libfaultlab_a_SOURCES += \
	learn/holdout.c learn/holdout.h \
	learn/learner.h \
	learn/registry.c
