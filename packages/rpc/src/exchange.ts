/**
 * Work that takes several turns with the device. A bare `yield` hands the port to the device and resumes when
 * it comes back. Yielding a promise keeps the port, and resumes once the promise has settled.
 */
export type Exchange<Result = void> = Generator<PromiseLike<unknown> | undefined, Result, unknown>;

/** A value, or a promise of one. */
export type Awaitable<T> = T | Promise<T>;

/** `yield* wait(x)` is the `await x` of an exchange. Other ports are served meanwhile. */
export function* wait<T>(value: Awaitable<T>): Exchange<T> {
  return value instanceof Promise ? ((yield value) as T) : value;
}
