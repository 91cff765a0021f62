/** The play screen of Luminos. */

import "./pads.js";
import "./count_for_me.js";
import "../scores.js";
import "../play/play.js";
