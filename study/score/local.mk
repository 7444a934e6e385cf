libfaultlab_a_SOURCES += \
	study/score/changes.c study/score/changes.h \
	study/score/feeds.c study/score/feeds.h \
	study/score/listing.c study/score/listing.h \
	study/score/outlook.c study/score/outlook.h \
	study/score/outlook_feeds.c study/score/outlook_listing.c study/score/outlook_text.h \
	study/score/outlooks.c study/score/outlooks.h \
	study/score/output.c study/score/output.h \
	study/score/suitability.c study/score/suitability.h \
	study/score/text.c study/score/text.h \
	study/score/watchlist.c study/score/watchlist.h

faultlab_SOURCES += cli/score.c
tests_run_tests_SOURCES += tests/cli/score.c tests/cli/score_hosts.c
