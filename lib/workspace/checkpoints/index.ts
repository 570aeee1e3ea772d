export { closeCheckpoint, openCheckpoint, type Survey, survey } from './journal';
export { revert } from './revert';
export { deleteCheckpointsOf } from './upkeep';
