// Written by wick compile. Do not edit.
export default {
format: 1,
units: {
// The top level
"-1.0": () => ({
links: [["function","main","main",null],["top"],["function","main","total",null],["global","last"],["text","n"],["function","test","print","display"],["function","test","fail",""]],
factory(H,K,X){
"use strict";const {MapObject,NewBuffer,Closure,remainder,addEntry,StringOf,StringObject,StringConcat,callFunction,PARAMETERS,nativeThrew,finishNative,Exit}=H;
const k0=K[0],k1=K[1],k2=K[2],k3=K[3],k4=K[4],k5=K[5],k6=K[6];
return (function self(m,d,c){
let f=m.fuel,t,u,a4,z0,z1,z2,z3,z4,s,a13,a14,a14_,a1,z5,a5,a7,a6,a6_103,q,z6,z7,z8,z9,a5_,b5,b4,b3,b2,b1,v0,b1_,v1,v2,v3,g=m.globals,a11,a12,p0,a8;

if(((d+=8192)+1&4195328)!==0||f<18)return X(m,d,f,16);
E:{
I1:{
if((m.room-=256)<0)return X(m,d,f,0,7,200,0);
a4=new MapObject();
m.fuel=f-8|0;t=NewBuffer(m,7);if((f=m.fuel)<18){s=1;z0=t;z1=a4;z2=7;z3=200;z4=0;break E;}
a13=t;
if((m.room-=160)<0)return X(m,d,f,2,k2,a13,a4,7,200,0);
a14_=new Closure(k2,0,200,7,[200]);
a14=a14_;
f=f-2|0;a1=0;S1B2:{
S1L1:for(;;){
if(f<18){s=3;z0=a14;z1=a13;z2=a4;z3=7;z4=200;z5=a1;break E;}
a5=(a1|0)===a1?(a1|0)%(7|0)|0:remainder(a1,7)|0;
O:{G:{if(!(a5<a13.bytes.length))break G;
if(!(a1<256))break G;
break O;}return X(m,d,f,4,a14,a13,a5,a4,7,200,a1);}
a13.bytes[a5]=a1;
O:{G:{if((t=a13.bytes[a5])===undefined)break G;
a7=t;
if((m.room-=144)<0)break G;
a6_103=a7;
a6=[a6_103];
q=a4.findPrimitive(a5);
break O;}return X(m,d,f,5,a14,a13,a5,a4,7,200,a1);}
if(q!==0)a4.entries[q]=a6;else{m.fuel=f-7|0;t=addEntry(m,a4,a5,a6);if((f=m.fuel)<18){s=6;z0=t;z1=a14;z2=a13;z3=0;z4=a6;z5=a5;z6=a4;z7=7;z8=200;z9=a1;break E;}f+=7;}
q=a4.findPrimitive(a5);
O:{G:{if(q===0)break G;
a6=a4.entries[q];
if(a6===null)break G;
if((t=a6[0])===undefined)break G;
a5_=t;
break O;}return X(m,d,f,7,a14,a13,0,a5,a4,7,200,a1);}
a5=a5_;
b5=a14.rest?.[0]??null;b4=a14.c2;b3=a14.c1;b2=a14.c0;b1=a5_;I2:{
O:{G:{if(typeof b1!=="number")break G;
if(typeof b2!=="number")break G;
b1_=v0=b1+b2;
if(typeof b3!=="number")break G;
b1_=v1=b1_+b3;
if(typeof b4!=="number")break G;
b1_=v2=b1_+b4;
if(typeof b5!=="number")break G;
b1_=v3=b1_+b5;
if(v3-v3!==0)break G;
break O;}return X(m,d,f,8,a14,a13,a4,7,200,a1,b5,b4,b3,b2,b1);}
t=b1_;break I2;
}
a5=t;
g[k3]=a5;
a5=g[k3];
m.fuel=f-18|0;t=StringOf(m,a5);if((f=m.fuel)<18){s=9;z0=t;z1=a14;z2=a13;z3=a5;z4=a4;z5=7;z6=200;z7=a1;break E;}
a11=t;
if((m.room-=96)<0)return X(m,d,f,10,a14,a13,a11,a4,7,200,a1);
a12=new StringObject(k4,1,false);
if((t=a12.text.length)+(u=a11.text.length)<1048576&&(u=t<u?t:u)<8&&(m.room-=96+u*2)>=0)t=new StringObject(a12.text+a11.text,a12.scalars+a11.scalars,true);else{m.fuel=f-2|0;t=StringConcat(m,a12,a11);if((f=m.fuel)<18){s=11;z0=t;z1=a14;z2=a13;z3=a12;z4=a11;z5=a4;z6=7;z7=200;z8=a1;break E;}f+=2;}
a11=t;
m.fuel=f-5|0;if((u=k5.native).needsFrames)t=callFunction(m,d+2,k5,[a11]);else{m.depth=d+2;m.runningNative=u.index;try{p0=PARAMETERS.display(m,a11);if(m.signal===0)t=m.natives[u.index].call(m.host,p0);}catch(e){nativeThrew(m,k5,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+2,k5,t,[a11]);}
if((f=m.fuel)<18){s=12;z0=t;z1=a14;z2=a13;z3=a4;z4=7;z5=200;z6=a1;break E;}
m.fuel=f-3|0;if((u=k6.native).needsFrames)t=callFunction(m,d+2,k6,[]);else{m.depth=d+2;m.runningNative=u.index;try{t=m.natives[u.index].call(m.host);}catch(e){nativeThrew(m,k6,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+2,k6,t,[]);}
if((f=m.fuel)<18){if(m.signal!==1){s=13;z0=t;z1=a14;z2=a13;z3=a4;z4=7;z5=200;z6=a1;break E;}t=null;m.catch();f=m.fuel;}
if(f<18)return X(m,d,f,14,a14,a13,a4,7,200,a1);
a1=a1+1;
if(a1<200){f=f-3|0;continue S1L1;
}
break S1B2;
}
}
t=null;break I1;
}
m.fuel=f-6|0;t=Exit(m,0);if((f=m.fuel)<18){s=15;z0=t;z1=0;break E;}
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6,z7,z8,z9);
});
},
sites: [[6,[1,21,[]],[0,61,[3,2,1]]],[-1,[1,21,[]],[0,63,[4,3,2,1]]],[1,[1,21,[]],[0,78,[14,13,4,3,2,1]]],[0,[1,21,[]],[0,86,[14,13,4,3,2,1]]],[1,[1,21,[]],[0,90,[14,13,5,4,3,2,1]]],[2,[1,21,[]],[0,94,[14,13,5,4,3,2,1]]],[-1,[1,21,[]],[0,107,[14,13,8,6,5,4,3,2,1]]],[7,[1,21,[]],[0,111,[14,13,8,5,4,3,2,1]]],[10,[1,21,[]],[0,119,[14,13,4,3,2,1]],[2,31,[5,4,3,2,1]]],[-1,[1,21,[]],[0,144,[14,13,5,4,3,2,1]]],[0,[1,21,[]],[0,147,[14,13,11,4,3,2,1]]],[-1,[1,21,[]],[0,154,[14,13,12,11,4,3,2,1]]],[-1,[1,21,[]],[0,180,[14,13,4,3,2,1]]],[-1,[1,21,[]],[0,206,[14,13,4,3,2,1]]],[0,[1,21,[]],[0,211,[14,13,4,3,2,1]]],[-1,[1,29,[2]]],[0,[1,0,[]]]],
}),

// "main::total"
"0.0": () => ({
links: [["function","main","total",null]],
factory(H,K,X){
"use strict";const {}=H;
const k0=K[0];
return (function self(m,d,c,x0){
let f=m.fuel,t,u,r5,r4,r3,r2,r1,v0,r1_,v1,v2,v3;
r5=c.rest?.[0]??null;r4=c.c2;r3=c.c1;r2=c.c0;r1=x0;
if(f<5)return X(m,d,f,1,r5,r4,r3,r2,r1);
O:{G:{if(typeof r1!=="number")break G;
if(typeof r2!=="number")break G;
r1_=v0=r1+r2;
if(typeof r3!=="number")break G;
r1_=v1=r1_+r3;
if(typeof r4!=="number")break G;
r1_=v2=r1_+r4;
if(typeof r5!=="number")break G;
r1_=v3=r1_+r5;
if(v3-v3!==0)break G;
break O;}return X(m,d,f,0,r5,r4,r3,r2,r1);}
m.fuel=f-5|0;return r1_;
});
},
sites: [[0,[0,31,[5,4,3,2,1]]],[0,[0,31,[5,4,3,2,1]]]],
}),

// "main::main"
"0.1": () => ({
links: [["function","main","main",null],["function","main","total",null],["global","last"],["text","n"],["function","test","print","display"],["function","test","fail",""]],
factory(H,K,X){
"use strict";const {MapObject,NewBuffer,Closure,remainder,addEntry,StringOf,StringObject,StringConcat,callFunction,PARAMETERS,nativeThrew,finishNative}=H;
const k0=K[0],k1=K[1],k2=K[2],k3=K[3],k4=K[4],k5=K[5];
return (function self(m,d,c){
let f=m.fuel,t,u,r4,z0,z1,z2,z3,z4,s,r13,r14,r14_,r1,z5,r5,r7,r6,r6_103,q,z6,z7,z8,z9,r5_,a5,a4,a3,a2,a1,v0,a1_,v1,v2,v3,g=m.globals,r11,r12,p0,r8;

if(((d+=8192)+0&4195328)!==0||f<18)return X(m,d,f,15);
E:{
if((m.room-=256)<0)return X(m,d,f,0,7,200,0);
r4=new MapObject();
m.fuel=f-5|0;t=NewBuffer(m,7);if((f=m.fuel)<18){s=1;z0=t;z1=r4;z2=7;z3=200;z4=0;break E;}
r13=t;
if((m.room-=160)<0)return X(m,d,f,2,k1,r13,r4,7,200,0);
r14_=new Closure(k1,0,200,7,[200]);
r14=r14_;
f=f-2|0;r1=0;S0B2:{
S0L1:for(;;){
if(f<18){s=3;z0=r14;z1=r13;z2=r4;z3=7;z4=200;z5=r1;break E;}
r5=(r1|0)===r1?(r1|0)%(7|0)|0:remainder(r1,7)|0;
O:{G:{if(!(r5<r13.bytes.length))break G;
if(!(r1<256))break G;
break O;}return X(m,d,f,4,r14,r13,r5,r4,7,200,r1);}
r13.bytes[r5]=r1;
O:{G:{if((t=r13.bytes[r5])===undefined)break G;
r7=t;
if((m.room-=144)<0)break G;
r6_103=r7;
r6=[r6_103];
q=r4.findPrimitive(r5);
break O;}return X(m,d,f,5,r14,r13,r5,r4,7,200,r1);}
if(q!==0)r4.entries[q]=r6;else{m.fuel=f-7|0;t=addEntry(m,r4,r5,r6);if((f=m.fuel)<18){s=6;z0=t;z1=r14;z2=r13;z3=0;z4=r6;z5=r5;z6=r4;z7=7;z8=200;z9=r1;break E;}f+=7;}
q=r4.findPrimitive(r5);
O:{G:{if(q===0)break G;
r6=r4.entries[q];
if(r6===null)break G;
if((t=r6[0])===undefined)break G;
r5_=t;
break O;}return X(m,d,f,7,r14,r13,0,r5,r4,7,200,r1);}
r5=r5_;
a5=r14.rest?.[0]??null;a4=r14.c2;a3=r14.c1;a2=r14.c0;a1=r5_;I1:{
O:{G:{if(typeof a1!=="number")break G;
if(typeof a2!=="number")break G;
a1_=v0=a1+a2;
if(typeof a3!=="number")break G;
a1_=v1=a1_+a3;
if(typeof a4!=="number")break G;
a1_=v2=a1_+a4;
if(typeof a5!=="number")break G;
a1_=v3=a1_+a5;
if(v3-v3!==0)break G;
break O;}return X(m,d,f,8,r14,r13,r4,7,200,r1,a5,a4,a3,a2,a1);}
t=a1_;break I1;
}
r5=t;
g[k2]=r5;
r5=g[k2];
m.fuel=f-18|0;t=StringOf(m,r5);if((f=m.fuel)<18){s=9;z0=t;z1=r14;z2=r13;z3=r5;z4=r4;z5=7;z6=200;z7=r1;break E;}
r11=t;
if((m.room-=96)<0)return X(m,d,f,10,r14,r13,r11,r4,7,200,r1);
r12=new StringObject(k3,1,false);
if((t=r12.text.length)+(u=r11.text.length)<1048576&&(u=t<u?t:u)<8&&(m.room-=96+u*2)>=0)t=new StringObject(r12.text+r11.text,r12.scalars+r11.scalars,true);else{m.fuel=f-2|0;t=StringConcat(m,r12,r11);if((f=m.fuel)<18){s=11;z0=t;z1=r14;z2=r13;z3=r12;z4=r11;z5=r4;z6=7;z7=200;z8=r1;break E;}f+=2;}
r11=t;
m.fuel=f-5|0;if((u=k4.native).needsFrames)t=callFunction(m,d+1,k4,[r11]);else{m.depth=d+1;m.runningNative=u.index;try{p0=PARAMETERS.display(m,r11);if(m.signal===0)t=m.natives[u.index].call(m.host,p0);}catch(e){nativeThrew(m,k4,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+1,k4,t,[r11]);}
if((f=m.fuel)<18){s=12;z0=t;z1=r14;z2=r13;z3=r4;z4=7;z5=200;z6=r1;break E;}
m.fuel=f-3|0;if((u=k5.native).needsFrames)t=callFunction(m,d+1,k5,[]);else{m.depth=d+1;m.runningNative=u.index;try{t=m.natives[u.index].call(m.host);}catch(e){nativeThrew(m,k5,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+1,k5,t,[]);}
if((f=m.fuel)<18){if(m.signal!==1){s=13;z0=t;z1=r14;z2=r13;z3=r4;z4=7;z5=200;z6=r1;break E;}t=null;m.catch();f=m.fuel;}
if(f<18)return X(m,d,f,14,r14,r13,r4,7,200,r1);
r1=r1+1;
if(r1<200){f=f-3|0;continue S0L1;
}
break S0B2;
}
}
m.fuel=f-4|0;return null;
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6,z7,z8,z9);
});
},
sites: [[3,[0,61,[3,2,1]]],[-1,[0,63,[4,3,2,1]]],[1,[0,78,[14,13,4,3,2,1]]],[0,[0,86,[14,13,4,3,2,1]]],[1,[0,90,[14,13,5,4,3,2,1]]],[2,[0,94,[14,13,5,4,3,2,1]]],[-1,[0,107,[14,13,8,6,5,4,3,2,1]]],[7,[0,111,[14,13,8,5,4,3,2,1]]],[10,[0,119,[14,13,4,3,2,1]],[1,31,[5,4,3,2,1]]],[-1,[0,144,[14,13,5,4,3,2,1]]],[0,[0,147,[14,13,11,4,3,2,1]]],[-1,[0,154,[14,13,12,11,4,3,2,1]]],[-1,[0,180,[14,13,4,3,2,1]]],[-1,[0,206,[14,13,4,3,2,1]]],[0,[0,211,[14,13,4,3,2,1]]],[0,[0,49,[]]]],
}),

// "main::main", from the loop at address 86
"0.1@86": () => ({
links: [["function","main","main",null],["global","last"],["text","n"],["function","test","print","display"],["function","test","fail",""]],
factory(H,K,X){
"use strict";const {remainder,addEntry,callFunction,StringOf,StringObject,StringConcat,PARAMETERS,nativeThrew,finishNative}=H;
const k0=K[0],k1=K[1],k2=K[2],k3=K[3],k4=K[4];
return (function self(m,d,R){
let f=m.fuel,t,u,r14,r13,r4,r3,r2,r1,z0,z1,z2,z3,z4,z5,s,r5,r7,r6,r6_103,q,z6,z7,z8,z9,r5_,g=m.globals,r11,r12,p0,r8;
r14=R[14];
r13=R[13];
r4=R[4];
r3=R[3];
r2=R[2];
r1=R[1];
O:{G:{if(r3!==7||r2!==200||!Number.isInteger(r1)||r1<0||r1>1.2676506002282294e+30)break G;
if(((d+=8192)+0&4195328)!==0||f<10)break G;
break O;}return X(m,d,f,0,r14,r13,r4,r3,r2,r1);}
E:{
r1=+r1;
S0L0:for(;;){
if(f<10){s=1;z0=r14;z1=r13;z2=r4;z3=7;z4=200;z5=r1;break E;}
r5=(r1|0)===r1?(r1|0)%(7|0)|0:remainder(r1,7)|0;
O:{G:{if(r13===null||r13.bytes===undefined)break G;
if(!(r5<r13.bytes.length))break G;
if(!(r1<256))break G;
break O;}return X(m,d,f,2,r14,r13,r5,r4,7,200,r1);}
r13.bytes[r5]=r1;
O:{G:{if((t=r13.bytes[r5])===undefined)break G;
r7=t;
if((m.room-=144)<0)break G;
r6_103=r7;
r6=[r6_103];
if(r4===null||r4.size===undefined)break G;
q=r4.findPrimitive(r5);
break O;}return X(m,d,f,3,r14,r13,r5,r4,7,200,r1);}
if(q!==0)r4.entries[q]=r6;else{m.fuel=f-7|0;t=addEntry(m,r4,r5,r6);if((f=m.fuel)<10){s=4;z0=t;z1=r14;z2=r13;z3=0;z4=r6;z5=r5;z6=r4;z7=7;z8=200;z9=r1;break E;}f+=7;}
q=r4.findPrimitive(r5);
O:{G:{if(q===0)break G;
r6=r4.entries[q];
if(r6===null)break G;
if((t=r6[0])===undefined)break G;
r5_=t;
if(r14===null||r14.fn===undefined)break G;
break O;}return X(m,d,f,5,r14,r13,0,r5,r4,7,200,r1);}
r5=r5_;
m.fuel=f-10|0;t=(u=r14.fn).arity<=1?u.code(m,d+1,r14,r5_):callFunction(m,d+1,r14,[r5_]);
if((f=m.fuel)<10){s=6;z0=t;z1=r14;z2=r13;z3=r4;z4=7;z5=200;z6=r1;break E;}
r5=t;
g[k1]=r5;
r5=g[k1];
m.fuel=f-3|0;t=StringOf(m,r5);if((f=m.fuel)<10){s=7;z0=t;z1=r14;z2=r13;z3=r5;z4=r4;z5=7;z6=200;z7=r1;break E;}
r11=t;
if((m.room-=96)<0)return X(m,d,f,8,r14,r13,r11,r4,7,200,r1);
r12=new StringObject(k2,1,false);
if((t=r12.text.length)+(u=r11.text.length)<1048576&&(u=t<u?t:u)<8&&(m.room-=96+u*2)>=0)t=new StringObject(r12.text+r11.text,r12.scalars+r11.scalars,true);else{m.fuel=f-2|0;t=StringConcat(m,r12,r11);if((f=m.fuel)<10){s=9;z0=t;z1=r14;z2=r13;z3=r12;z4=r11;z5=r4;z6=7;z7=200;z8=r1;break E;}f+=2;}
r11=t;
m.fuel=f-5|0;if((u=k3.native).needsFrames)t=callFunction(m,d+1,k3,[r11]);else{m.depth=d+1;m.runningNative=u.index;try{p0=PARAMETERS.display(m,r11);if(m.signal===0)t=m.natives[u.index].call(m.host,p0);}catch(e){nativeThrew(m,k3,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+1,k3,t,[r11]);}
if((f=m.fuel)<10){s=10;z0=t;z1=r14;z2=r13;z3=r4;z4=7;z5=200;z6=r1;break E;}
m.fuel=f-3|0;if((u=k4.native).needsFrames)t=callFunction(m,d+1,k4,[]);else{m.depth=d+1;m.runningNative=u.index;try{t=m.natives[u.index].call(m.host);}catch(e){nativeThrew(m,k4,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+1,k4,t,[]);}
if((f=m.fuel)<10){if(m.signal!==1){s=11;z0=t;z1=r14;z2=r13;z3=r4;z4=7;z5=200;z6=r1;break E;}t=null;m.catch();f=m.fuel;}
if(f<10)return X(m,d,f,12,r14,r13,r4,7,200,r1);
r1=r1+1;
if(r1<200){f=f-3|0;continue S0L0;
}
return X(m,d,f,13);
}
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6,z7,z8,z9);
});
},
sites: [[0,[0,86,[14,13,4,3,2,1]]],[0,[0,86,[14,13,4,3,2,1]]],[1,[0,90,[14,13,5,4,3,2,1]]],[2,[0,94,[14,13,5,4,3,2,1]]],[-1,[0,107,[14,13,8,6,5,4,3,2,1]]],[7,[0,111,[14,13,8,5,4,3,2,1]]],[-1,[0,119,[14,13,4,3,2,1]]],[-1,[0,144,[14,13,5,4,3,2,1]]],[0,[0,147,[14,13,11,4,3,2,1]]],[-1,[0,154,[14,13,12,11,4,3,2,1]]],[-1,[0,180,[14,13,4,3,2,1]]],[-1,[0,206,[14,13,4,3,2,1]]],[0,[0,211,[14,13,4,3,2,1]]],[3,[0,223,[]]]],
}),
},
fingerprint: "[{\"name\":\"main\",\"functions\":[{\"name\":\"total\",\"entry\":31,\"parameters\":1,\"captures\":4},{\"name\":\"main\",\"entry\":49,\"parameters\":0,\"captures\":0}]}]11,0,4,0,0,0,109,97,105,110,12,1,0,4,0,0,0,109,97,105,110,2,255,1,0,9,2,1,0,1,2,18,1,1,2,18,1,1,3,18,1,1,4,18,1,1,5,4,1,9,1,1,0,9,2,1,200,9,3,1,7,44,4,64,13,3,12,14,0,5,0,0,0,116,111,116,97,108,68,14,14,4,1,2,3,2,22,5,1,3,67,13,5,1,66,7,13,5,37,6,38,8,6,42,6,8,7,48,4,5,6,47,6,4,5,40,5,6,8,2,5,14,1,5,14,4,0,0,0,108,97,115,116,5,13,5,4,0,0,0,108,97,115,116,57,11,5,50,12,1,0,0,0,110,52,11,12,11,11,9,4,0,0,0,116,101,115,116,12,9,9,5,0,0,0,112,114,105,110,116,2,9,9,1,11,11,9,4,0,0,0,116,101,115,116,12,9,9,4,0,0,0,102,97,105,108,3,9,10,9,0,23,1,29,8,1,2,7,119,255,255,255,8,4,255",
};
