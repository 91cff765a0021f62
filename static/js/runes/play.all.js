/** The play screen of Runes. */

import "./trays.js";
import "./count_trays.js";
import "../play/play.js";
