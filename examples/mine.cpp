// Prints every solution for the size on standard input, one on each line, in lexicographic order.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <vector>

// In a permutation no two queens share a row or a column, so only the diagonals are left.
static bool is_solution(const std::vector<int>& rows) {
    for (std::size_t right = 0; right < rows.size(); ++right) {
        for (std::size_t left = 0; left < right; ++left) {
            if (std::abs(rows[left] - rows[right]) == static_cast<int>(right - left)) return false;
        }
    }
    return true;
}

int main() {
    std::size_t size = 0;
    std::cin >> size;
    std::vector<int> rows(size);
    std::iota(rows.begin(), rows.end(), 1);
    do {
        if (!is_solution(rows)) continue;
        for (int row : rows) std::cout << row << ' ';
        std::cout << '\n';
    } while (std::next_permutation(rows.begin(), rows.end()));
}
