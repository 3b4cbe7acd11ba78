// The parts of the C++ library that need locales. The host must print the same.
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

int main() {
  char path[L_tmpnam];
  std::ofstream(std::tmpnam(path)) << "ratio " << 2.5e-1 << ' ' << 255;
  std::stringstream input;
  input << std::ifstream(path).rdbuf();
  std::remove(path);

  std::string word;
  double ratio;
  int count;
  input >> word >> ratio >> count;
  std::cout << std::setw(8) << word << ' ' << std::fixed << std::setprecision(3) << ratio << ' ' << std::hex << count
            << ' ' << std::boolalpha << input.eof() << std::endl;
}
