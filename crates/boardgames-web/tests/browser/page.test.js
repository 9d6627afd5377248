// The suites share one process, and so one browser.

import "./playing.js";
import "./following.js";
import "./keeping.js";
import "./loading.js";
import "./studying.js";
