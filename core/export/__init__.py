"""A step's tables, formulas, trees and machines, as CSV and as LaTeX."""
