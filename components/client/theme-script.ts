export const PREFERENCES_KEY = 'reins.preferences';

/** Runs before the first paint, so that a chosen theme never flashes the other one. */
export const THEME_SCRIPT = `try{document.documentElement.dataset.theme=JSON.parse(localStorage["${PREFERENCES_KEY}"]).state.theme}catch{}`;
