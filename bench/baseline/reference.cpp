// The reference solver: single-threaded breadth-first search with no lower bound.
//
//   g++ -O2 -march=native -std=c++17 -o reference reference.cpp
//   reference MAZE graph NESTING     builds and searches the whole graph at that nesting limit
//   reference MAZE exact MAX_STATES  searches with no nesting limit
//
// It prints the optimal length first; -N means that no card has length N or less.
#include <sys/resource.h>

#include "robot.h"

using Pose = uint16_t;
constexpr int MAX_POSES = 1024;

// Repeat buffers under a nesting limit: the same for every maze, built on demand.
struct Buffers {
  int maxNesting;
  vector<pair<string, int>> slots;
  map<pair<string, int>, int> slotId;  // (plain word, depth)
  vector<vector<int>> buffers;
  map<vector<int>, int> bufferId;  // newest slot first
  struct Row {
    bool isComputed = false;
    array<int, 9> slot, to;
  };
  vector<Row> rows;
  explicit Buffers(int k) : maxNesting(k) { internBuffer({}); }
  int internSlot(const string& word, int d) {
    auto [it, isNew] = slotId.try_emplace({word, d}, slots.size());
    if (isNew) slots.push_back({word, d});
    return it->second;
  }
  int internBuffer(const vector<int>& b) {
    auto [it, isNew] = bufferId.try_emplace(b, buffers.size());
    if (isNew) buffers.push_back(b), rows.emplace_back();
    return it->second;
  }
  Row getRow(int b) {
    if (rows[b].isComputed) return rows[b];
    Row r;
    r.isComputed = true;
    vector<int> current = buffers[b];
    for (int op = 0; op < 9; op++) {
      string word;
      int d = 0;
      if (op < 6)
        word = char(op);
      else if (op - 5 > (int)current.size()) {
        r.slot[op] = -1;
        continue;
      } else
        for (int i = op - 6; i >= 0; i--)
          word += slots[current[i]].first, d = max(d, slots[current[i]].second + 1);
      r.slot[op] = internSlot(word, d);
      vector<int> nextBuffer;
      if (d < maxNesting) {
        nextBuffer = {r.slot[op]};
        for (int i = 0; i < 2 && i < (int)current.size(); i++) nextBuffer.push_back(current[i]);
      }
      r.to[op] = internBuffer(nextBuffer);
    }
    return rows[b] = r;
  }
};

struct GraphResult {
  int length = -1;
  long nodes = 0, edges = 0;
  string card;
};
// Breadth-first search of the reference graph, which continues past the goal to count every node and edge.
inline GraphResult searchGraph(const Robot& robot, Buffers& buffers) {
  static vector<uint64_t> visited;
  struct Node {
    int buffer, parent;
    uint16_t pose;
    uint8_t op, depth;
  };
  static vector<Node> queue;
  GraphResult result;
  size_t n = robot.getPoseCount();
  queue.assign(1, {0, -1, START, 0, 0});
  auto markVisited = [&](size_t k) {
    if (k / 64 >= visited.size()) visited.resize(k / 32 + 1);
    bool wasVisited = visited[k / 64] >> k % 64 & 1;
    visited[k / 64] |= 1ull << k % 64;
    return !wasVisited;
  };
  markVisited(START);
  for (size_t i = 0; i < queue.size(); i++) {
    Node node = queue[i];
    Buffers::Row r = buffers.getRow(node.buffer);
    for (int op = 0; op < 9; op++) {
      if (r.slot[op] < 0) continue;
      int s = node.pose;
      for (char c : buffers.slots[r.slot[op]].first) s = robot.next[s][c];
      if (s == CRASH) continue;
      result.edges++;
      if (s == GOAL) {
        if (result.length < 0) {
          result.length = node.depth + 1;
          result.card = INSTRUCTION_NAMES[op];
          for (int j = i; j > 0; j = queue[j].parent)
            result.card = INSTRUCTION_NAMES[queue[j].op] + (" " + result.card);
        }
      } else if (markVisited(r.to[op] * n + s))
        queue.push_back({r.to[op], (int)i, (uint16_t)s, (uint8_t)op, uint8_t(node.depth + 1)});
    }
  }
  result.nodes = queue.size() + (result.length > 0);
  for (auto& node : queue) visited[(node.buffer * n + node.pose) / 64] = 0;
  return result;
}

// Exact search with unlimited nesting. A state is (pose, X, Y, Z): what repeat 1, 2 and 3 would do,
// as functions on the poses still reachable. Playing w turns (X, Y, Z) into (w, X;w, Y;w).
struct ExactSearch {
  struct State {
    int s, x, y, z;
    bool operator==(const State& o) const { return s == o.s && x == o.x && y == o.y && z == o.z; }
  };
  struct Table {  // open addressing; slots hold index + 1
    vector<uint32_t> slot = vector<uint32_t>(1024);
    size_t size = 0;
    template <class Hash, class IsEqual>
    uint32_t& findSlot(uint64_t h, IsEqual isEqual, Hash rehash) {
      if (size * 2 > slot.size()) {
        vector<uint32_t> larger(slot.size() * 2);
        for (uint32_t e : slot)
          if (e) {
            size_t i = rehash(e - 1) & (larger.size() - 1);
            while (larger[i]) i = (i + 1) & (larger.size() - 1);
            larger[i] = e;
          }
        slot.swap(larger);
      }
      size_t i = h & (slot.size() - 1);
      while (slot[i] && !isEqual(slot[i] - 1)) i = (i + 1) & (slot.size() - 1);
      return slot[i];
    }
  };
  int poseCount, stride, plainFunctions[6];
  vector<Pose> tables;
  vector<vector<Pose>> reachablePoses;
  string card;
  Table functions, closedSet;
  vector<State> states;
  vector<uint32_t> parent;
  vector<uint8_t> lastOps;
  static uint64_t mixBits(uint64_t h) {
    h *= 0x9E3779B97F4A7C15ull;
    return h ^ h >> 31;
  }
  uint64_t computeHash(const Pose* f) const {
    uint64_t h = 0, w;
    for (int i = 0; i < stride; i += 8 / sizeof(Pose)) memcpy(&w, f + i, 8), h = mixBits(h ^ w);
    return mixBits(h);
  }
  static uint64_t computeHash(const State& a) {
    return mixBits(mixBits(mixBits(mixBits(a.s) ^ a.x) ^ a.y) ^ a.z);
  }
  const Pose* getTable(int f) const { return &tables[(size_t)f * stride]; }
  int internFunction(const Pose* f) {
    uint32_t& e = functions.findSlot(
        computeHash(f), [&](int i) { return !memcmp(getTable(i), f, stride * sizeof(Pose)); },
        [&](int i) { return computeHash(getTable(i)); });
    if (!e) tables.insert(tables.end(), f, f + stride), e = ++functions.size;
    return e - 1;
  }
  int compose(int a, int b, int s) {  // a, then b, on the poses reachable from s; a < 0 is the identity
    Pose f[MAX_POSES] = {0, 1};
    const Pose* B = getTable(b);
    if (a < 0)
      for (int i : reachablePoses[s]) f[i] = B[i];
    else {
      const Pose* A = getTable(a);
      for (int i : reachablePoses[s]) f[i] = B[A[i]];
    }
    return internFunction(f);
  }
  bool isSupported = false;
  explicit ExactSearch(const Robot& robot) {
    vector<int> d = robot.computePlainDistances(), id(robot.getPoseCount(), 0), originalPoses;
    for (int s = 0; s < robot.getPoseCount(); s++)
      if (s < 2 || d[s] < 999) id[s] = originalPoses.size(), originalPoses.push_back(s);
    poseCount = originalPoses.size();
    if (poseCount >= MAX_POSES || d[START] == 999) return;
    isSupported = true;
    stride = (poseCount + 7) & ~7;
    Pose f[MAX_POSES] = {0, 1};
    internFunction(f);
    for (int op = 0; op < 6; op++) {
      for (int i = 2; i < poseCount; i++) f[i] = id[robot.next[originalPoses[i]][op]];
      plainFunctions[op] = internFunction(f);
    }
    reachablePoses.resize(poseCount);
    for (int s = 2; s < poseCount; s++) {
      vector<char> isReached(poseCount);
      auto& c = reachablePoses[s];
      c = {Pose(s)};
      isReached[0] = isReached[1] = isReached[s] = 1;
      for (size_t i = 0; i < c.size(); i++)
        for (int p : plainFunctions)
          if (int t = getTable(p)[c[i]]; !isReached[t]) isReached[t] = 1, c.push_back(t);
    }
  }
  // Returns the optimum, or minus the length up to which no card exists once `maxStates` states are held.
  int run(size_t maxStates, int maxLength = 24) {
    states = {{START, 0, 0, 0}};
    parent = {0};
    lastOps = {0};
    for (size_t t = 1, from = 0, to = 1;; t++, from = to, to = states.size()) {
      bool isLastLayer = (int)t == maxLength || to > maxStates || from == to;
      for (size_t i = from; i < to; i++) {
        State u = states[i];
        int w[9] = {plainFunctions[0],
                    plainFunctions[1],
                    plainFunctions[2],
                    plainFunctions[3],
                    plainFunctions[4],
                    plainFunctions[5],
                    u.x,
                    u.y,
                    u.z};
        for (int op = 0; op < 9; op++) {
          int s = getTable(w[op])[u.s];
          if (s == GOAL) {
            card = INSTRUCTION_NAMES[op];
            for (size_t j = i; j; j = parent[j]) card = INSTRUCTION_NAMES[lastOps[j]] + (" " + card);
            return t;
          }
          if (s == CRASH || isLastLayer) continue;
          const Pose *W = getTable(w[op]), *X = getTable(u.x), *Y = getTable(u.y);
          auto y = [&](int p) { return W[X[p]]; };
          auto z = [&](int p) { return W[Y[p]]; };
          // A repeat matters only if it can run without a crash before it leaves the buffer.
          int successors[9] = {0};
          for (int k = 0; k < 6; k++) successors[k] = getTable(plainFunctions[k])[s];
          successors[6] = W[s];
          successors[7] = y(s);
          successors[8] = z(s);
          bool isZLive = successors[8], isYLive = successors[7], isXLive = successors[6];
          for (int k = 0; k < 9 && !(isXLive && isYLive); k++)
            if (int p = successors[k]; p > 1) {
              isYLive |= y(p) != 0;
              isXLive |= W[p] != 0;
              for (int j = 0; j < 6 && !isXLive; j++)
                isXLive |= getTable(plainFunctions[j])[p] > 1 && W[getTable(plainFunctions[j])[p]];
              if (k >= 6 || y(p)) isXLive = true;
            }
          State v{s, isXLive ? compose(-1, w[op], s) : 0, isYLive ? compose(u.x, w[op], s) : 0,
                  isZLive ? compose(u.y, w[op], s) : 0};
          uint32_t& e = closedSet.findSlot(
              computeHash(v), [&](int j) { return states[j] == v; },
              [&](int j) { return computeHash(states[j]); });
          if (!e)
            states.push_back(v), parent.push_back(i), lastOps.push_back(op), e = states.size(),
                                                                             closedSet.size++;
        }
      }
      if (isLastLayer) return -(int)t;
    }
  }
};

int main(int argc, char** argv) {
  if (argc != 4)
    return fputs("usage: reference MAZE graph NESTING | reference MAZE exact MAX_STATES\n", stderr), 2;
  Robot robot(readGrid(argv[1]));
  if (string(argv[2]) == "graph") {
    Buffers buffers(atoi(argv[3]));
    auto result = searchGraph(robot, buffers);
    printf("%d nodes %ld edges %ld card %s\n", result.length, result.nodes, result.edges,
           result.card.c_str());
  } else {
    ExactSearch search(robot);
    if (!search.isSupported) return puts("unsupported maze"), 1;
    int length = search.run(atol(argv[3]));
    printf("%d states %zu card %s\n", length, search.states.size(), search.card.c_str());
  }
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  fprintf(stderr, "peak %ld\n", usage.ru_maxrss);
}
