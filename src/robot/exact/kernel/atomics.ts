// Words that threads share. Without SHARED memory these are plain accesses, as not every browser has atomics.

export function atomicLoad<T>(address: i32): T {
  if (SHARED) return atomic.load<T>(address);
  return load<T>(address);
}

export function atomicStore(address: i32, value: i32): void {
  if (SHARED) atomic.store<i32>(address, value);
  else store<i32>(address, value);
}

/** Stores `value` if the word still equals `expected`. Returns whether it did. */
export function compareAndSwap<T>(address: i32, expected: T, value: T): bool {
  if (SHARED) return atomic.cmpxchg<T>(address, expected, value) === expected;
  store<T>(address, value);
  return true;
}

/** Returns the previous value. */
export function atomicAdd(address: i32, amount: i32): i32 {
  if (SHARED) return atomic.add<i32>(address, amount);
  const previous = load<i32>(address);
  store<i32>(address, previous + amount);
  return previous;
}

/** Pushes `record`, whose first word is `next`, on the lock-free stack at `list`. Returns the previous head. */
export function push(list: i32, record: i32): i32 {
  let head: i32;
  do {
    head = atomicLoad<i32>(list);
    store<i32>(record, head);
  } while (!compareAndSwap<i32>(list, head, record));
  return head;
}

/** Pops the head of `list`, or returns 0. No thread may push concurrently, which rules out the ABA problem. */
export function pop(list: i32): i32 {
  let head: i32;
  do head = atomicLoad<i32>(list);
  while (head !== 0 && !compareAndSwap<i32>(list, head, load<i32>(head)));
  return head;
}
