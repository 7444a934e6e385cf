AC_PREREQ([2.69])
AC_INIT([faultlab], [0.1.0])

# Autoconf keeps removing core dumps, which in the source tree means the folder core/: each try
# prints an error, and the last one stops the clean-up.
rm () {
  for fl_word
  do
    shift
    test "$fl_word" = core || set -- "$[]@" "$fl_word"
  done
  command rm "$[]@"
}

AC_CONFIG_SRCDIR([core/series.h])
AC_CONFIG_AUX_DIR([aux-files])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects no-define -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_RANLIB
AC_SUBST([ARFLAGS], [cr])

PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.64 gio-2.0])
PKG_CHECK_MODULES([INPUT], [json-glib-1.0 >= 1.4 libarchive zlib])
PKG_CHECK_MODULES([LIBCONFIG], [libconfig >= 1.5])
PKG_CHECK_MODULES([CUNIT], [cunit], [],
                  [AC_MSG_WARN([CUnit was not found: "make check" will not build])])

AC_SEARCH_LIBS([log1p], [m])
AC_SEARCH_LIBS([cblas_sgemm], [openblas cblas blas], [],
               [AC_MSG_ERROR([a CBLAS library is needed, such as libopenblas-dev])])
AC_CHECK_FUNCS([openblas_set_num_threads])
dnl Not through pkg-config, which would put GSL's own CBLAS, 18 times slower, ahead of OpenBLAS.
AC_SEARCH_LIBS([gsl_rng_alloc], [gsl], [], [AC_MSG_ERROR([GSL is needed (libgsl-dev)])])
AC_SEARCH_LIBS([csv_parse], [csv], [], [AC_MSG_ERROR([libcsv is needed (libcsv-dev)])])
AC_SEARCH_LIBS([XGBoosterCreate], [xgboost], [],
               [AC_MSG_ERROR([XGBoost is needed (libxgboost-dev)])])
AC_SEARCH_LIBS([free_and_destroy_model], [linear], [],
               [AC_MSG_ERROR([liblinear is needed (liblinear-dev)])])

AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])

AC_ARG_ENABLE([strict],
              [AS_HELP_STRING([--enable-strict], [turn on strict warnings, as errors])])
AS_IF([test "$enable_strict" = yes],
      [STRICT_CFLAGS="-Werror -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
-Wmissing-prototypes -Wold-style-definition -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef \
-Wvla -Wdouble-promotion"])
AC_SUBST([STRICT_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
