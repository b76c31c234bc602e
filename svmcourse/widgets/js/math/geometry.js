/** Plane geometry. */
import { dot } from "./arrays.js";

/** @typedef {import("./arrays.js").Point} Point */
/** A closed rectangle, as its lower left and upper right corners. @typedef {Point[]} Box */

/** The ranges that a plot shows. @typedef {{x: number[], y: number[]}} View */

/** @type {(radius: number, angle: number) => Point} */
export const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];

/** The smallest rectangle that holds the points. @param {Point[]} points @returns {Box} */
export const boxAround = (points) =>
  [Math.min, Math.max].map((end) => [0, 1].map((j) => end(...points.map((x) => x[j]))));

/** The corners, in order, of the rectangle with opposite corners p and q. @type {(p: Point, q: Point) => Point[]} */
export const cornersOf = (p, q) => [p, [q[0], p[1]], q, [p[0], q[1]]];

/**
 * The point of the line ⟨w, x⟩ + b = level that is nearest to x.
 * @param {Point} x
 * @param {number[]} w
 * @param {number} b
 */
export function project(x, w, b, level = 0) {
  const t = (level - dot(w, x) - b) / dot(w, w);
  return w.map((value, axis) => x[axis] + t * value);
}

/**
 * The vertices of the convex hull, anticlockwise, by the monotone chain.
 * @param {Point[]} points
 */
export function convexHull(points) {
  const sorted = [...points].sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  /** @type {(o: Point, p: Point, q: Point) => number} */
  const turn = (o, p, q) => (p[0] - o[0]) * (q[1] - o[1]) - (p[1] - o[1]) * (q[0] - o[0]);
  const chain = (/** @type {Point[]} */ ordered) => {
    /** @type {Point[]} */
    const kept = [];
    for (const point of ordered) {
      while (kept.length > 1 && turn(kept[kept.length - 2], kept[kept.length - 1], point) <= 0) {
        kept.pop();
      }
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return sorted.length < 2 ? sorted : [...chain(sorted), ...chain(sorted.reverse())];
}

/**
 * The part of a convex polygon where ⟨w, x⟩ + b ≥ 0, in any dimension.
 * @param {Point[]} polygon
 * @param {number[]} w
 * @param {number} b
 */
export function clipPolygon(polygon, w, b) {
  return polygon.flatMap((p, i) => {
    const q = polygon[(i + 1) % polygon.length];
    const [fp, fq] = [dot(w, p) + b, dot(w, q) + b];
    const crossing = p.map((value, axis) => value + ((q[axis] - value) * fp) / (fp - fq));
    return [...(fp >= 0 ? [p] : []), ...(fp >= 0 !== fq >= 0 ? [crossing] : [])];
  });
}

/**
 * Ranges that show every point: `x` and `y` themselves if the points suit them, else a window of
 * the same shape around the points.
 * @param {Point[]} points
 * @param {number[]} x
 * @param {number[]} y
 * @param {number} speck points that span a smaller share of the ranges do not suit them
 * @returns {View}
 */
export function windowFor(points, x, y, speck = 0.25) {
  const axes = [x, y].map(([low, high], axis) => {
    const values = points.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const inside = least >= low && most <= high;
    return {
      inside,
      middle: (least + most) / 2,
      size: high - low,
      used: (most - least) / (high - low),
    };
  });
  const used = Math.max(axes[0].used, axes[1].used);
  if (axes.every((axis) => axis.inside) && !(used > 0 && used < speck)) return { x, y };
  const half = used > 0 ? 0.58 * used : 0.5;
  const [u, v] = axes.map(({ middle, size }) => [middle - half * size, middle + half * size]);
  return { x: u, y: v };
}

/**
 * The line through p and q, with ‖w‖ = 1, facing the way that misclassifies fewer points (and then
 * has the greater margin). `distances` are yᵢ f(xᵢ), and `margin` is the least. Null if p = q.
 * @param {Point} p
 * @param {Point} q
 * @param {Point[]} points rows (x₁, x₂, y)
 */
export function lineThrough(p, q, points) {
  const length = Math.hypot(q[0] - p[0], q[1] - p[1]);
  if (length === 0) return null;
  const facing = [1, -1].map((sign) => {
    const w = [(sign * (p[1] - q[1])) / length, (sign * (q[0] - p[0])) / length];
    const b = -dot(w, p);
    const distances = points.map((x) => x[2] * (dot(w, x) + b));
    const errors = distances.filter((distance) => distance < 0).length;
    return { w, b, distances, errors, margin: Math.min(...distances) };
  });
  return facing.sort((one, other) => one.errors - other.errors || other.margin - one.margin)[0];
}
