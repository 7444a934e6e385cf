EXTRA_DIST += bench/memory_paper.py
EXTRA_DIST += bench/big_fleet.py bench/read_speed.py bench/ssd_studies.py
EXTRA_DIST += bench/networks.py bench/noc_speed.py bench/noc_studies.py bench/timing.py

EXTRA_PROGRAMS = bench/networks
bench_networks_SOURCES = bench/networks.c
MOSTLYCLEANFILES = $(EXTRA_PROGRAMS)

.PHONY: bench
bench: all $(EXTRA_PROGRAMS)
	python3 -B $(srcdir)/bench/noc_speed.py ./faultlab$(EXEEXT)
	python3 -B $(srcdir)/bench/noc_studies.py ./faultlab$(EXEEXT)
	python3 -B $(srcdir)/bench/networks.py bench/networks$(EXEEXT)
	python3 -B $(srcdir)/bench/read_speed.py ./faultlab$(EXEEXT)
	python3 -B $(srcdir)/bench/big_fleet.py ./faultlab$(EXEEXT)
	python3 -B $(srcdir)/bench/ssd_studies.py ./faultlab$(EXEEXT)
	python3 -B $(srcdir)/bench/memory_paper.py ./faultlab$(EXEEXT)
