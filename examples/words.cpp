// Prints the commonest words of standard input: words [HOW-MANY]

#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

int main(int argc, char **argv) try {
  size_t Wanted = argc > 1 ? std::stoul(argv[1]) : 10;
  std::map<std::string, int> Counts;
  for (std::string Word; std::cin >> Word;)
    ++Counts[Word];

  std::vector<std::pair<std::string, int>> Ranking(Counts.begin(),
                                                   Counts.end());
  std::stable_sort(
      Ranking.begin(), Ranking.end(),
      [](const auto &A, const auto &B) { return A.second > B.second; });
  Ranking.resize(std::min(Wanted, Ranking.size()));
  for (const auto &[Word, Count] : Ranking)
    std::cout << Count << ' ' << Word << '\n';
} catch (const std::exception &Error) {
  std::cerr << "words: " << Error.what() << '\n';
  return 2;
}
