libfaultlab_a_SOURCES += \
	learn/nn/adam.c learn/nn/adam.h \
	learn/nn/dense.c learn/nn/dense.h \
	learn/nn/kernels.c learn/nn/kernels.h \
	learn/nn/mlp.c \
	learn/nn/trainer.c learn/nn/trainer.h

tests_run_tests_SOURCES += tests/learn/mlp.c tests/learn/nn.c
