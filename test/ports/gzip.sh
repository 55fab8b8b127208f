# shellcheck shell=bash
# gzip's "make check". Its tests are shell scripts, which run on the host.

# Debian's patches leave the generated files looking old.
MAKEFLAGS+=" ACLOCAL=: AUTOCONF=: AUTOHEADER=: AUTOMAKE=: MAKEINFO=:"
"$SOURCE/configure" --host=sparc-elf --disable-dependency-tracking CFLAGS="-O2 -w"
make

# The tests call "gzip", and name a few files of the source by absolute paths.
mkdir guest
mv gzip guest
export GUEST=$PWD/guest/gzip
cat >gzip <<'END'
#!/bin/bash
words=()
for word; do
  if [[ $word == "$SOURCE"/* ]]; then
    cp "$word" "source-${word##*/}"
    word=source-${word##*/}
  fi
  words+=("$word")
done
exec "$SIM" --fast --dir . ${GZIP+--env "GZIP=$GZIP"} ${TZ+--env "TZ=$TZ"} \
  "$GUEST" "${words[@]}"
END
chmod +x gzip

# list-big needs a file of 4 GiB, and a guest's offsets have 32 bits.
make check XFAIL_TESTS=list-big
grep -x "# SKIP: *0" tests/test-suite.log
echo "$(grep -lx ':test-result: PASS' tests/*.trs | wc -l) tests pass, and" \
  "list-big fails as expected"
