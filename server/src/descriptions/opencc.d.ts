declare module 'opencc-js/dict/TSCharacters' {
  /** Pairs of a traditional character and its simplified form, as in `書 书|會 会`. */
  const pairs: string;
  export default pairs;
}
