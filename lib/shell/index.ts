export { wordsOf } from './parse';
