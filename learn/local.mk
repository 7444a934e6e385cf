libfaultlab_a_SOURCES += \
	learn/affine.c learn/affine.h \
	learn/booster.c learn/booster.h \
	learn/classic.h \
	learn/decomposition.c learn/decomposition.h \
	learn/ensemble.c learn/ensemble.h \
	learn/grid.c learn/grid.h \
	learn/holdout.c learn/holdout.h \
	learn/labels.c learn/labels.h \
	learn/learner.h \
	learn/linear.c \
	learn/moments.c learn/moments.h \
	learn/registry.c \
	learn/relevance.c learn/relevance.h \
	learn/svr.c learn/svr.h \
	learn/trees.c

tests_run_tests_SOURCES += \
	tests/learn/booster.c \
	tests/learn/classic.c \
	tests/learn/planted.c tests/learn/planted.h \
	tests/learn/regression.c
