bin_PROGRAMS = faultlab
faultlab_SOURCES = \
	cli/arguments.c cli/command.h cli/main.c \
	cli/closing.c cli/closing.h \
	cli/launch.c cli/launch.h \
	cli/progress.c cli/progress.h \
	cli/help.c cli/inspect.c cli/list.c cli/plot.c cli/run.c cli/simulate.c

tests_run_tests_SOURCES += tests/program.c tests/program.h tests/cli/noc_study.c tests/cli/usage.c
