// The parts of js-aruco2 that Zoe uses. It is CommonJS, and has no types of its own.
declare module 'js-aruco2' {
  type Polygon = { x: number; y: number }[];

  interface Detector {
    /** The contours of `minLength` pixels or more that are convex quadrilaterals, within `epsilon` of it. */
    findCandidates(contours: Polygon[], minLength: number, epsilon: number, minSide: number): Polygon[];
    clockwiseCorners(candidates: Polygon[]): Polygon[];
  }

  const library: { AR: { Detector: new () => Detector } };
  export default library;
}

declare module 'js-aruco2/src/cv.js' {
  type Contour = { x: number; y: number }[] & { hole: boolean };

  const library: {
    CV: {
      findContours(mask: { width: number; height: number; data: Uint8Array }, scratch: Int32Array): Contour[];
    };
  };
  export default library;
}
