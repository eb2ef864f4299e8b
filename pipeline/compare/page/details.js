"use strict";

/**
 * A table's cell that opens to show more. Both texts stay text.
 * @param {string} summary
 * @param {string} more
 * @returns {HTMLTableCellElement}
 */
/* exported openingCell */
function openingCell(summary, more) {
  const heading = document.createElement("summary");
  heading.textContent = summary;
  const body = document.createElement("pre");
  body.textContent = more;
  const details = document.createElement("details");
  details.append(heading, body);
  const cell = document.createElement("td");
  cell.className = "opening";
  cell.append(details);
  return cell;
}
