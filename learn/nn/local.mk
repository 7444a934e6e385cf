libfaultlab_a_SOURCES += \
	detectors/gal.c detectors/gal.h \
	detectors/stages/gruae.c detectors/stages/gruae.h \
	learn/nn/activation.h \
	learn/nn/adam.c learn/nn/adam.h \
	learn/nn/autoencoder.c learn/nn/autoencoder.h \
	learn/nn/batch.c learn/nn/batch.h \
	learn/nn/cell.c learn/nn/cell.h \
	learn/nn/classifier.c learn/nn/classifier.h \
	learn/nn/dense.c learn/nn/dense.h \
	learn/nn/kernels.c learn/nn/kernels.h \
	learn/nn/network.c learn/nn/network.h \
	learn/nn/products.c learn/nn/products.h learn/nn/products_body.h \
	learn/nn/recurrent.c learn/nn/recurrent.h \
	learn/nn/tile.h \
	learn/nn/trainer.c learn/nn/trainer.h

if X86_64
libfaultlab_a_SOURCES += learn/nn/products_avx2.c learn/nn/products_avx512.c
endif

tests_run_tests_SOURCES += \
	tests/learn/autoencoder.c tests/learn/mlp.c tests/learn/nn.c \
	tests/learn/recurrent.c tests/learn/recurrent_fixture.h
