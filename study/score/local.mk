libfaultlab_a_SOURCES += \
	study/score/changes.c study/score/changes.h \
	study/score/feeds.c study/score/feeds.h \
	study/score/listing.c study/score/listing.h \
	study/score/output.c study/score/output.h \
	study/score/suitability.c study/score/suitability.h \
	study/score/watchlist.c study/score/watchlist.h

faultlab_SOURCES += cli/score.c
tests_run_tests_SOURCES += tests/cli/score.c
