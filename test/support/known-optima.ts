// Shortest lengths at nesting 0, 1 and 2 with slots unlimited, and with no nesting limit where the C++
// baseline or a separate prototype proved it.
export const KNOWN_OPTIMA = [
  { name: 'move-move-move', nested: [3, 3, 3], exact: 3 },
  { name: 'lefty-lucy', nested: [5, 4, 4], exact: 4 },
  { name: 'blues-moves', nested: [6, 5, 4], exact: 4 },
  { name: 'solve-me-in-four', nested: [7, 6, 4], exact: 4 },
  { name: 'storage-room', nested: [26, 22, 20], exact: 20 },
  { name: 'late-repeat', nested: [7, 7, 6], exact: 6 },
  { name: 'switchback', nested: [34, 26, 23], exact: 14 },
  { name: 'mailroom', nested: [19, 17, 14], exact: 12 },
  { name: 'cellar', nested: [24, 20, 17], exact: 15 },
  { name: 'atrium', nested: [30, 25, 22], exact: 12 },
  { name: 'boiler-room', nested: [24, 20, 16], exact: 13 },
  { name: 'loading-dock', nested: [31, 25, 20], exact: 14 },
  { name: 'archive', nested: [31, 25, 23], exact: 18 },
  { name: 'warehouse', nested: [24, 20, 16], exact: null },
  { name: 'hangar', nested: [27, 21, 19], exact: null },
  { name: 'vault', nested: [30, 24, 20], exact: null },
];
