#!/bin/sh
# plant.sh BUILD COPY TOOL PATTERN COMMAND: makes COPY a build in which TOOL is
# COMMAND whenever its arguments match PATTERN. $real names the true tool.
set -e
rm -rf "${2:?}/bin" "${2:?}/lib" "${2:?}/gcc-testsuite" "${2:?}/llvm-project"
mkdir -p "$2/bin" "$1/gcc-testsuite"
ln -s "$1/lib" "$1/gcc-testsuite" "$1/llvm-project" "$2"
ln -s "$1/bin/clang" "$1/bin/clang++" "$1/bin/perm-sim" "$2/bin"
rm "$2/bin/$3"
cat > "$2/bin/$3" <<END
#!/bin/bash
real="$1/bin/$3"
# edit SCRIPT ARGUMENT...: compiles, and has sed change the assembly on the way.
edit() {
  script=\$1
  shift
  "\$real" "\$@" -S -o a.s && sed -i "\$script" a.s &&
    "\$real" "\${@/program.c/a.s}"
}
case "\$*" in
  $4) $5 ;;
  *) exec "\$real" "\$@" ;;
esac
END
chmod +x "$2/bin/$3"
