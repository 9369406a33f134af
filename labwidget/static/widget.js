// Generated from js/ by `make bundle`. Do not edit.
var n=Symbol.for("labwidget.bundles");async function i(o){let t=globalThis;t[n]??=new Map;let l=o.model.get("_bundle"),e=t[n].get(l);if(!e){let r=URL.createObjectURL(new Blob([l],{type:"text/javascript"}));e=import(r).finally(()=>URL.revokeObjectURL(r)),t[n].set(l,e)}return(await e).default.render(o)}var d={render:i};export{d as default};
