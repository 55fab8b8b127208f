# shellcheck shell=bash
# SQLite's shell and those of its checks that need neither Tcl nor a second
# process: .selftest, speedtest1's hash of all results, and fuzzcheck.

BUILD_CC=clang-19 "$SOURCE/configure" --host=sparc-elf --disable-shared \
  --disable-tcl --disable-threadsafe --disable-load-extension \
  --disable-readline --disable-editline CFLAGS=-O2
# Debian's makefile would build this generator for the guest.
make lemon LTLINK=clang-19
make sqlite3 fuzzcheck

guest() { "$SIM" --fast --dir . --env HOME=/dir "$@"; }

read -ra cc <<<"$CC"
"${cc[@]}" -O2 -I. "$SOURCE/test/speedtest1.c" .libs/libsqlite3.a -o speedtest1
clang-19 -I. "$SOURCE/test/speedtest1.c" sqlite3.c -o speedtest1-host
./speedtest1-host --size 2 --verify host.db | grep "Verification Hash" >expected
guest speedtest1 --size 2 --verify guest.db | grep "Verification Hash" |
  diff expected -

# The host's database is sound for the guest too.
for database in guest.db host.db; do
  guest sqlite3 -bail "$database" ".selftest --init" ".selftest" |
    grep -E "^0 errors out of [1-9][0-9]* tests"
done

for number in 4 6; do
  cp "$SOURCE/test/fuzzdata$number.db" .
  guest fuzzcheck --quiet "fuzzdata$number.db"
done
echo "speedtest1 gives the host's hash, and .selftest and fuzzcheck find no error"
