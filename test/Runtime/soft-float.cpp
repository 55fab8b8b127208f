// The C++ libraries have soft flavours too.
//
// RUN: clang++ -O2 -mperm -msoft-float "%s" -o "%t"
// RUN: perm-sim --fast "%t" | FileCheck "%s"
// CHECK: 1.5 and 0.25

#include <iostream>
#include <string>

int main() {
  try {
    throw std::stod("0.75") * 2;
  } catch (double Caught) {
    std::cout << Caught << " and " << std::stof("0.5") / 2 << '\n';
  }
}
