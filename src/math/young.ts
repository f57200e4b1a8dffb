/**
 * A copy of a record that is kept until an edit replaces it. Loading a project teaches V8 that such literals last, so it
 * makes them among its old objects. Each that a drag drops there keeps all that it held alive, and every scavenge must
 * copy that. V8 learns nothing about a copy.
 */
export const young = <Kept extends object>(record: Kept): Kept => Object.assign({}, record);
