// The robot's rules, for both C++ programs. They share no code with src/, and do not validate their input.
#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <string>
#include <vector>
using namespace std;
using Grid = vector<string>;
static const char* INSTRUCTION_NAMES[9] = {"M1", "M2", "M3", "R1", "R2", "R3", "P1", "P2", "P3"};
enum { CRASH = 0, GOAL = 1, START = 2 };  // pose ids; the first two are absorbing

inline Grid readGrid(const char* path) {
  ifstream in(path);
  Grid grid;
  string line;
  while (getline(in, line)) {
    if (!line.empty() && line.back() == '\r') line.pop_back();
    if (!line.empty() && line[0] != ';') grid.push_back(line);
  }
  return grid;
}

// The six plain instructions as tables over the reachable poses.
struct Robot {
  vector<array<uint16_t, 6>> next;
  vector<int> encodedPoses;
  int getPoseCount() const { return next.size(); }
  explicit Robot(const Grid& text) {
    Grid grid = text;
    bool hasThinWalls = strchr("o+", text[0][0]);
    int pitch = text[0].find_first_of("o+", 1);
    if (hasThinWalls) {
      grid.assign(text.size() / 2, string(text[0].size() / pitch, '.'));
      for (size_t y = 0; y < grid.size(); y++)
        for (size_t x = 0; x < grid[0].size(); x++)
          for (char c : text[2 * y + 1].substr(x * pitch + 1, pitch - 1))
            if (c != ' ') grid[y][x] = c;
    }
    auto hasThinWall = [&](int x, int y, int heading) {
      return hasThinWalls && (heading % 2 ? text[2 * y + 1][(x + (heading == 1)) * pitch] == '|'
                                          : text[2 * y + 2 * (heading == 2)][x * pitch + 1] == '-');
    };
    int height = grid.size(), width = grid[0].size();
    const int DX[4] = {0, 1, 0, -1}, DY[4] = {-1, 0, 1, 0};
    auto isOpen = [&](int x, int y) {
      return x >= 0 && y >= 0 && x < width && y < height && grid[y][x] != '#';
    };
    vector<int> poseIds(width * height * 8, -1);
    encodedPoses = {-1, -1};
    auto internPose = [&](int encoded) {
      if (poseIds[encoded] < 0) {
        poseIds[encoded] = encodedPoses.size();
        encodedPoses.push_back(encoded);
      }
      return poseIds[encoded];
    };
    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++)
        if (size_t heading = string("^>v<S").find(grid[y][x]); heading != string::npos)
          internPose((y * width + x) * 8 + heading % 4 * 2);
    next.push_back({0, 0, 0, 0, 0, 0});
    next.push_back({1, 1, 1, 1, 1, 1});
    for (size_t pose = 2; pose < encodedPoses.size(); pose++) {
      array<uint16_t, 6> row;
      for (int op = 0; op < 6; op++) {
        int encoded = encodedPoses[pose], isBlue = encoded & 1, heading = encoded >> 1 & 3,
            x = encoded / 8 % width, y = encoded / 8 / width;
        bool isAlive = true;
        auto stepForward = [&] {
          if (isOpen(x + DX[heading], y + DY[heading]) && !hasThinWall(x, y, heading)) {
            x += DX[heading];
            y += DY[heading];
            return true;
          }
          return false;
        };
        if (op >= 3)
          heading = (heading + op - 2) & 3;
        else
          for (int i = 0; i <= op && isAlive; i++) {
            if (isBlue) {
              isAlive = stepForward() && stepForward();
              heading = (heading + 1) & 3;
              isAlive = isAlive && stepForward();
            } else {
              while (stepForward()) {
              }
              heading = (heading + 1) & 3;
            }
          }
        char c = grid[y][x];
        if (c == 'B')
          isBlue = 1;
        else if (c == 'Y')
          isBlue = 0;
        row[op] = !isAlive ? CRASH : c == 'G' ? GOAL : internPose((y * width + x) * 8 + heading * 2 + isBlue);
      }
      next.push_back(row);
    }
  }
  // Distance in plain instructions from each pose to the goal; 999 if the goal is unreachable.
  vector<int> computePlainDistances() const {
    vector<int> distances(getPoseCount(), 999);
    distances[GOAL] = 0;
    for (bool hasChanged = true; hasChanged;) {
      hasChanged = false;
      for (int pose = getPoseCount() - 1; pose >= 2; pose--)
        for (int target : next[pose])
          if (distances[target] + 1 < distances[pose])
            distances[pose] = distances[target] + 1, hasChanged = true;
    }
    return distances;
  }
};
